// The command line.
#pragma once

#include <charconv>
#include <stdexcept>
#include <string>

#include "physics.hpp"

namespace heat {

constexpr const char *kUsage = R"(usage: mpirun -np PES heat [OPTION...]

Solves 2-D heat diffusion on a grid of PEs, checks it against a serial solve, and draws it.

  --size N, --size WxH  cells of the plate (default 256)
  --steps N             time steps (default 1000)
  --workgroups N        workgroups on each PE, at most one for each of its rows (default 2)
  --image FILE          where to save the picture, as PNG (default heat.png)
  --color WHEN          auto, always or never (default auto)
  -h, --help            print this
)";

enum class Color { kAuto, kAlways, kNever };

struct Options {
  Problem problem;
  int workgroups = 2;
  std::string image = "heat.png";
  Color color = Color::kAuto;
  bool help = false;
  std::string mistake; // Empty if the command line is good.
};

inline int parse_number(const std::string &name, const std::string &text, int most) {
  int value = 0;
  const char *end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end || value < 1 || value > most)
    throw std::invalid_argument(name + " takes a whole number from 1 to " + std::to_string(most) +
                                ", not '" + text + "'");
  return value;
}

inline Color parse_color(const std::string &text) {
  if (text != "auto" && text != "always" && text != "never")
    throw std::invalid_argument("--color takes auto, always or never, not '" + text + "'");
  return text == "auto" ? Color::kAuto : text == "always" ? Color::kAlways : Color::kNever;
}

inline void set_option(Options &options, const std::string &name, const std::string &value) {
  constexpr int kLongestSide = 32768; // Cell numbers then fit in an int.
  if (name == "--size") {
    const size_t cross = value.find('x');
    const std::string height = cross == std::string::npos ? value : value.substr(cross + 1);
    options.problem.width = parse_number(name, value.substr(0, cross), kLongestSide);
    options.problem.height = parse_number(name, height, kLongestSide);
  } else if (name == "--steps") {
    options.problem.steps = parse_number(name, value, 1000000000);
  } else if (name == "--workgroups") {
    options.workgroups = parse_number(name, value, 1024);
  } else if (name == "--color") {
    options.color = parse_color(value);
  } else if (name == "--image") {
    if (value.empty())
      throw std::invalid_argument("--image takes a file name");
    options.image = value;
  } else {
    throw std::invalid_argument("unknown option '" + name + "'");
  }
}

inline Options parse_options(int argc, char **argv) {
  Options options;
  try {
    for (int i = 1; i < argc; ++i) {
      const std::string word = argv[i];
      if (word == "-h" || word == "--help")
        options.help = true;
      else if (const size_t equals = word.find('='); equals != std::string::npos)
        set_option(options, word.substr(0, equals), word.substr(equals + 1));
      else
        set_option(options, word, ++i < argc ? argv[i] : "");
    }
  } catch (const std::invalid_argument &mistake) {
    options.mistake = mistake.what();
  }
  return options;
}

} // namespace heat
