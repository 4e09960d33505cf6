"""A screen for any command, made from its options: menus for choices and things, and forms for words and numbers."""
