"""Pure changes to stored values: what each key and button does. No screens, no files."""
