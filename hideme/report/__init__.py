"""What people read: sentences, terminal reports and pictures."""
