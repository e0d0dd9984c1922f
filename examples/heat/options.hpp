// The command line.
#pragma once

#include "../program.hpp"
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

inline Color parse_color(const std::string &text) {
  if (text != "auto" && text != "always" && text != "never")
    throw std::invalid_argument("--color takes auto, always or never, not '" + text + "'");
  return text == "auto" ? Color::kAuto : text == "always" ? Color::kAlways : Color::kNever;
}

struct Options {
  Problem problem;
  int workgroups = 2;
  std::string image = "heat.png";
  Color color = Color::kAuto;

  bool set(const std::string &name, const std::string &value) {
    using example::parse_number;
    constexpr int kLongestSide = 32768; // Cell numbers then fit in an int.
    if (name == "--size") {
      const size_t cross = value.find('x');
      const std::string height = cross == std::string::npos ? value : value.substr(cross + 1);
      problem.width = parse_number(name, value.substr(0, cross), kLongestSide);
      problem.height = parse_number(name, height, kLongestSide);
    } else if (name == "--steps") {
      problem.steps = parse_number(name, value, 1000000000);
    } else if (name == "--workgroups") {
      workgroups = parse_number(name, value, 1024);
    } else if (name == "--color") {
      color = parse_color(value);
    } else if (name == "--image") {
      if (value.empty())
        throw std::invalid_argument("--image takes a file name");
      image = value;
    } else {
      return false;
    }
    return true;
  }
};

} // namespace heat
