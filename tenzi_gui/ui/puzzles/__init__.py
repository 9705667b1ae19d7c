"""Screens for the classroom, which the View and Questions menus open: Samples and Why."""
