"""CiteCue in LibreOffice Writer. It runs on LibreOffice's own Python: 3.9 or later, and the standard library only."""
