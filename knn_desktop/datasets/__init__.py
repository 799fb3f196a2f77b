"""Files in, data sets out: readers, named sets, taught drawings and exports. No Qt."""
