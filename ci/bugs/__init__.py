"""Bugs for flametest-record, to show that the suite catches them."""
