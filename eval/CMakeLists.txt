pds_library(eval PUBLIC pds_methods PRIVATE Boost::headers pugixml::pugixml)
