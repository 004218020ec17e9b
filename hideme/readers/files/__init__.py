"""Bytes and text from files, folders and archives."""
