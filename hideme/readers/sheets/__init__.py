"""Workbooks, and the tables of names that come with tables of links."""
