"""An IRC client. Only `client`, `link`, `endpoints` and `tls` do I/O."""
