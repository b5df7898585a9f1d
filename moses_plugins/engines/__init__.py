"""Moses and Thot behind one interface."""
