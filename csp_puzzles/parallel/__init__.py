"""Work on threads, local processes or a Dask cluster."""
