"""What pages show, as plain values for templates. Views and forms use it, and it never writes."""
