"""Mailboxes and message exports, in which everyone in one conversation is linked."""
