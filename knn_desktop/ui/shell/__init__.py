"""The program around the tabs: the window, its menus, language and preferences."""
