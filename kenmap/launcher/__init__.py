"""What `serve` is made of. `prepare`, `web` and `worker` each run one part."""
