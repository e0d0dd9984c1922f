"""The compiler wrapper behind rocshmem-cc."""
