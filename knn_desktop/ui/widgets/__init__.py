"""Controls, charts and the theme. They know nothing of any tab."""
