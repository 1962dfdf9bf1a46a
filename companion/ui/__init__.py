"""The only Flet code, apart from the hosts."""
