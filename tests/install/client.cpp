#include <iostream>
#include <pds/pds.hpp>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: client TEXT FOLDER WORD\n";
    return 2;
  }
  pds::build_thesaurus({argv[1]}, argv[2], {}, {.threads = pds::available_threads()});
  for (const pds::WordList& list : pds::Thesaurus(argv[2]).similar(argv[3])) {
    for (const auto& [word, score] : list.entries) std::cout << word.lemma << ' ' << score << '\n';
  }
}
