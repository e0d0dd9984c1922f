// The choice of a port and of its address.
#include <arpa/inet.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <rocshmem/detail/gda/state_abi.h>

extern "C" {
#include "gda/port_choice.h"
}

namespace {

namespace fs = std::filesystem;

// Each address takes two GID slots, RoCE v1 and then v2.
void give_addresses(rsm_nic_port &port, std::initializer_list<const char *> addresses) {
  uint8_t index = 0;
  port.gid_count = 0;
  for (const char *address : addresses)
    for (const bool v2 : {false, true}) {
      rsm_nic_gid gid{{}, index++, v2};
      if (inet_pton(AF_INET6, address, gid.bytes) == 1)
        port.gids[port.gid_count++] = gid;
    }
}

// A node with two sockets, as sysfs shows it.
class Ports : public testing::Test {
protected:
  Ports() {
    std::string name = fs::temp_directory_path() / "sysfs-XXXXXX";
    sysfs_ = mkdtemp(name.data());
    add_nic("mlx5_0", "pci0000:00/0000:00:01.0/0000:01:00.0/0000:03:00.0", 0);
    add_nic("mlx5_1", "pci0000:00/0000:00:01.0/0000:01:01.0/0000:0b:00.0", 0);
    add_nic("mlx5_10", "pci0000:80/0000:80:01.0", 1);
    add_device("pci0000:00/0000:00:01.0/0000:01:01.0/0000:0a:00.0", 0);
    add_device("pci0000:40/0000:40:01.0", 0);
    add_device("pci0000:c0/0000:c0:01.0", 1);
  }

  ~Ports() override { fs::remove_all(sysfs_); }

  // The NICs' names, or the reason.
  std::string choose_for(const std::vector<const char *> &gpus, int own, int most = RSM_GDA_RAILS,
                         const char *allowed = "", const char *forced = "") {
    const rsm_gda_port_criteria criteria{
        forced, allowed, RSM_NIC_MAX_GIDS, gpus.data(), static_cast<int>(gpus.size()), own};
    const rsm_nic_port *chosen[RSM_GDA_RAILS];
    const int count =
        rsm_gda_choose_ports(ports.data(), static_cast<int>(ports.size()), &criteria, most, chosen);
    std::string names = count == 0 ? rsm_reason() : "";
    for (int i = 0; i < count; ++i)
      names.append(i == 0 ? "" : " ").append(chosen[i]->nic);
    return names;
  }

  std::string choose(const char *gpu, const char *allowed = "", const char *forced = "") {
    return choose_for({gpu}, 0, 1, allowed, forced);
  }

  std::vector<rsm_nic_port> ports;

private:
  fs::path add_device(const char *path, int numa_node) {
    fs::path device = sysfs_ / "devices" / path;
    fs::create_directories(device);
    std::ofstream(device / "numa_node") << numa_node << '\n';
    fs::create_directories(sysfs_ / "bus/pci/devices");
    fs::create_symlink(device, sysfs_ / "bus/pci/devices" / device.filename());
    return device;
  }

  void add_nic(const char *name, const char *path, int numa_node) {
    const fs::path folder = sysfs_ / "class/infiniband" / name;
    fs::create_directories(folder);
    fs::create_symlink(add_device(path, numa_node), folder / "device");
    rsm_nic_port &port = ports.emplace_back();
    snprintf(port.nic, sizeof port.nic, "%s", name);
    snprintf(port.folder, sizeof port.folder, "%s", folder.c_str());
    port.number = 1;
    give_addresses(port, {"fe80::1", "fd00::1"});
  }

  fs::path sysfs_;
};

constexpr char kBesideTheSecond[] = "0000:0A:00.0";
constexpr char kOnTheFirstSocket[] = "0000:40:01.0";

TEST_F(Ports, TheOneBehindTheGpusSwitchWins) { EXPECT_EQ(choose(kBesideTheSecond), "mlx5_1"); }

TEST_F(Ports, WithNoSharedBridgeTheSocketDecides) { EXPECT_EQ(choose("0000:c0:01.0"), "mlx5_10"); }

TEST_F(Ports, PesTakeEquallyNearOnesInTurn) {
  const std::vector<const char *> gpus(3, kOnTheFirstSocket);
  EXPECT_EQ(choose_for(gpus, 0), "mlx5_0");
  EXPECT_EQ(choose_for(gpus, 1), "mlx5_1");
  EXPECT_EQ(choose_for(gpus, 2), "mlx5_0");
  EXPECT_EQ(choose_for(std::vector<const char *>(3, "an unknown GPU"), 2), "mlx5_10");
}

TEST_F(Ports, OnlyPesThatWantTheSameOnesShareThem) {
  const std::vector<const char *> gpus{kOnTheFirstSocket, "0000:c0:01.0", kOnTheFirstSocket};
  EXPECT_EQ(choose_for(gpus, 0), "mlx5_0");
  EXPECT_EQ(choose_for(gpus, 2), "mlx5_1");
}

TEST_F(Ports, APeTakesSeveralIfThereAreEnough) {
  EXPECT_EQ(choose_for({kOnTheFirstSocket, "0000:c0:01.0"}, 0), "mlx5_0 mlx5_1");
  EXPECT_EQ(choose_for({kOnTheFirstSocket}, 0, 1), "mlx5_0");
  EXPECT_EQ(choose_for({kBesideTheSecond}, 0), "mlx5_1");
}

TEST_F(Ports, InfiniBandAndThenARoutableAddressCountBeforeNearness) {
  give_addresses(ports[1], {"fe80::1"});
  EXPECT_EQ(choose(kBesideTheSecond), "mlx5_0");
  ports[2].address.infiniband = true;
  EXPECT_EQ(choose(kBesideTheSecond), "mlx5_10");
}

TEST_F(Ports, ADefectiveOneIsSkipped) {
  ports[1].defect = "is down";
  EXPECT_EQ(choose(kBesideTheSecond), "mlx5_0");
}

TEST_F(Ports, TheListAllowsOrExcludesWholeNames) {
  EXPECT_EQ(choose(kBesideTheSecond, "mlx5_10"), "mlx5_10");
  EXPECT_EQ(choose(kBesideTheSecond, "mlx5_10, mlx5_0:1"), "mlx5_0");
  EXPECT_EQ(choose(kBesideTheSecond, "^mlx5_1,mlx5_0"), "mlx5_10");
  EXPECT_EQ(choose(kBesideTheSecond, "^mlx5_1:2"), "mlx5_1");
}

TEST_F(Ports, AForcedOneOverridesTheListAndIsNeverReplaced) {
  EXPECT_EQ(choose(kBesideTheSecond, "^mlx5_10", "mlx5_10"), "mlx5_10");
  ports = {ports[0], ports[1]};
  ports[0].defect = "is down";
  EXPECT_EQ(choose(kBesideTheSecond, "", "mlx5_0"),
            "no suitable NIC was found: mlx5_0:1 is down, "
            "mlx5_1:1 is not the one in ROCSHMEM_USE_IB_HCA");
}

TEST_F(Ports, ALongReasonIsCut) {
  ports.resize(64, ports[0]);
  EXPECT_EQ(choose(kBesideTheSecond, "none").size(), RSM_REASON_BYTES - 1U);
}

// Gives the chosen index, or -1.
int choose_gid(std::initializer_list<const char *> addresses, int wanted = RSM_NIC_MAX_GIDS,
               bool infiniband = false) {
  rsm_nic_port port{};
  port.address.infiniband = infiniband;
  give_addresses(port, addresses);
  const rsm_nic_gid *gid = rsm_gda_choose_gid(&port, wanted);
  return gid != nullptr ? gid->index : -1;
}

TEST(Gids, RoceTakesTheOneThatRoutesFurthest) {
  EXPECT_EQ(choose_gid({"fe80::1", "empty", "fd00::1", "::ffff:10.0.0.1"}), 7);
  EXPECT_EQ(choose_gid({"fe80::1", "::ffff:169.254.0.1", "fd00::1"}), 5);
  EXPECT_EQ(choose_gid({"fe80::1"}), 1);
  EXPECT_EQ(choose_gid({"empty"}), -1);
}

TEST(Gids, InfiniBandTakesTheFirst) {
  EXPECT_EQ(choose_gid({"fe80::1", "fd00::1"}, RSM_NIC_MAX_GIDS, true), 0);
}

TEST(Gids, AWantedIndexMustExist) {
  EXPECT_EQ(choose_gid({"fe80::1", "empty", "fd00::1"}, 4), 4);
  EXPECT_EQ(choose_gid({"fe80::1", "empty", "fd00::1"}, 2), -1);
}

} // namespace
