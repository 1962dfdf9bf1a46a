"""Makes and judges the photo reader's model; see docs/photo-reader.md."""
