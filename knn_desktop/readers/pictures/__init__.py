"""Finding written characters in photos, scans and screenshots."""
