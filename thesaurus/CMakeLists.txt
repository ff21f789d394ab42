pds_library(thesaurus PUBLIC pds_methods)
