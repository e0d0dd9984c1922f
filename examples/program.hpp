// How the larger examples start: the command line, the job, and giving up.
#pragma once

#include <cerrno>
#include <charconv>
#include <rocshmem/rocshmem.hpp>
#include <stdexcept>
#include <string>

#include "support.h"

namespace example {

// For a failure that happens on every PE. Only PE 0 prints it.
[[noreturn]] inline void give_up(const std::string &reason) {
  if (rocshmem::rocshmem_my_pe() == 0)
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, reason.c_str());
  rocshmem::rocshmem_finalize();
  exit(2);
}

inline int parse_number(const std::string &name, const std::string &text, int most) {
  int value = 0;
  const char *end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end || value < 1 || value > most)
    throw std::invalid_argument(name + " takes a whole number from 1 to " + std::to_string(most) +
                                ", not '" + text + "'");
  return value;
}

inline int parse_multiple(const std::string &name, const std::string &text, int unit, int most) {
  const int value = parse_number(name, text, most);
  if (value % unit != 0)
    throw std::invalid_argument(name + " takes a multiple of " + std::to_string(unit) + ", not '" +
                                text + "'");
  return value;
}

// Reads `--name value` and `--name=value`, and starts the job. Options::set(name, value) gives
// false for an unknown name, and throws std::invalid_argument for a bad value. A word on its own
// has the empty name.
template <class Options> Options start_job(int argc, char **argv, const char *usage) {
  Options options;
  std::string mistake;
  try {
    for (int i = 1; i < argc; ++i) {
      const std::string word = argv[i];
      if (word == "-h" || word == "--help") {
        if (local_rank() == 0)
          fputs(usage, stdout);
        exit(EXIT_SUCCESS);
      }
      const size_t equals = word.find('=');
      const std::string name = word.substr(0, equals);
      if (word[0] != '-' && options.set("", word))
        continue;
      const char *value = equals != std::string::npos ? argv[i] + equals + 1 : argv[++i];
      if (!options.set(name, value ? value : ""))
        throw std::invalid_argument("unknown option '" + name + "'");
    }
  } catch (const std::invalid_argument &error) {
    mistake = error.what();
  }
  choose_gpu(local_rank());
  rocshmem::rocshmem_init();
  if (!mistake.empty())
    give_up(mistake + "; see --help");
  return options;
}

} // namespace example
