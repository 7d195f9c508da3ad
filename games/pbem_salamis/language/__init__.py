"""The order language: from typed lines to orders, and from orders to a preview."""
