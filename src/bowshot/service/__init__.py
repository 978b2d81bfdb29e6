"""JSON in, JSON out: what the library, the command line, the server and the browser all call."""
