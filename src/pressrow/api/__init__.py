"""The models in the Python interface. Given the same data and params, they return what the reports print."""
