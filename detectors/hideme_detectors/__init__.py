"""The ground floor: a CSR graph, covers and community detectors, on integer nodes."""
