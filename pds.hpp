#pragma once

// The one public header, installed as <pds/pds.hpp>. docs/api.md lists the names that are public.
#include "thesaurus/corpus_info.hpp"
#include "thesaurus/thesaurus.hpp"
