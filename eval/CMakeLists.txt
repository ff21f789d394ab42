pds_library(eval PUBLIC pds_similarity PRIVATE Boost::headers)
