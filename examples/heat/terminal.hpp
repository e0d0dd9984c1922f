// The progress bar and the drawing.
#pragma once

#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "picture.hpp"

namespace heat {

// mpirun gives its processes a terminal even when its own output is a file, so ask about mpirun's.
inline bool output_is_terminal() {
  if (!std::getenv("OMPI_COMM_WORLD_SIZE"))
    return isatty(STDOUT_FILENO);
  char target[PATH_MAX] = "";
  const std::string link = "/proc/" + std::to_string(getppid()) + "/fd/1";
  if (readlink(link.c_str(), target, sizeof target - 1) < 0)
    return false;
  const std::string device = target;
  return device.find("/dev/pts/") == 0 || device.find("/dev/tty") == 0;
}

// One line that is redrawn on a terminal; elsewhere, a new line for each tenth of the work.
class Progress {
public:
  explicit Progress(int steps) : steps_(steps), redraw_(output_is_terminal()) {}

  void show(int done) {
    constexpr int kBarWidth = 40;
    const auto reached = [&](int marks) {
      return static_cast<int>(int64_t{done} * marks / steps_);
    };
    const int mark = reached(redraw_ ? 100 : 10);
    if (mark == last_mark_)
      return;
    last_mark_ = mark;
    std::printf("[%-*s] step %d of %d%c", kBarWidth, std::string(reached(kBarWidth), '#').c_str(),
                done, steps_, redraw_ && done < steps_ ? '\r' : '\n');
    std::fflush(stdout);
  }

private:
  int steps_;
  bool redraw_;
  int last_mark_ = -1;
};

// A character is twice as tall as it is wide, so it stands for two pixels.
inline void draw(const Plate &plate, bool in_color) {
  constexpr char kShades[] = " .:-=+*#%@";
  constexpr int kBrightest = sizeof kShades - 2;
  const Picture picture = fit_picture(plate, 48);
  for (int y = 0; y < picture.height; y += 2) {
    for (int x = 0; x < picture.width; ++x) {
      if (in_color) {
        const Rgb upper = picture.color(x, y);
        const Rgb lower = picture.color(x, std::min(y + 1, picture.height - 1));
        std::printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm\u2580", upper[0], upper[1], upper[2],
                    lower[0], lower[1], lower[2]);
      } else {
        std::putchar(kShades[std::lround(picture.brightness(x, y) * kBrightest)]);
      }
    }
    std::puts(in_color ? "\033[0m" : "");
  }
}

} // namespace heat
