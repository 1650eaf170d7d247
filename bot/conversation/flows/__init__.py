"""One file a feature. Each public function is a step that the router names."""
