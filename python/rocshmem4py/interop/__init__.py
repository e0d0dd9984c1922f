"""What joins the library to a framework. Each module imports its own framework."""
