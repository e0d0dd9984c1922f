// One queue pair of the software NIC and some registered memory, through plain verbs.
#pragma once

#include <infiniband/mlx5dv.h>

#include <cerrno>
#include <cstring>
#include <sched.h>
#include <system_error>
#include <vector>

template <class T> T *made(T *object) {
  if (!object)
    throw std::system_error(errno, std::generic_category(), "a verbs call");
  return object;
}

inline void must(int error) {
  if (error)
    throw std::system_error(error, std::generic_category(), "a verbs call");
}

// What a peer must know.
struct Address {
  uint32_t qpn, key;
  uint64_t memory;
  uint16_t lid;
  ibv_gid gid;
};

struct Endpoint {
  static constexpr int all_rights = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE |
                                    IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_ATOMIC;
  static constexpr size_t memory_bytes = 1 << 20;
  static constexpr uint32_t depth = 64, inline_bytes = 28;

  ibv_context *context = open_first_device();
  ibv_pd *domain = made(ibv_alloc_pd(context));
  ibv_cq *cq = made(ibv_create_cq(context, depth, nullptr, nullptr, 0));
  std::vector<unsigned char> memory = std::vector<unsigned char>(memory_bytes);
  ibv_mr *region = made(ibv_reg_mr(domain, memory.data(), memory_bytes, all_rights));
  ibv_qp *pair = create_pair();
  Address peer{};

  Endpoint() = default;
  Endpoint(const Endpoint &) = delete;
  ~Endpoint() {
    ibv_destroy_qp(pair);
    ibv_dereg_mr(region);
    ibv_destroy_cq(cq);
    ibv_dealloc_pd(domain);
    ibv_close_device(context);
  }

  static ibv_context *open_first_device() {
    ibv_device **devices = made(ibv_get_device_list(nullptr));
    ibv_context *opened = ibv_open_device(made(devices[0]));
    ibv_free_device_list(devices);
    return made(opened);
  }

  ibv_qp *create_pair() const {
    ibv_qp_init_attr wanted{};
    wanted.send_cq = wanted.recv_cq = cq;
    wanted.cap = {depth, 0, 1, 0, inline_bytes};
    wanted.qp_type = IBV_QPT_RC;
    return made(ibv_create_qp(domain, &wanted));
  }

  Address address(int gid_index = 0) const {
    ibv_port_attr port;
    must(ibv_query_port(context, 1, &port));
    Address own{
        pair->qp_num, region->rkey, reinterpret_cast<uint64_t>(memory.data()), port.lid, {}};
    must(ibv_query_gid(context, 1, gid_index, &own.gid));
    return own;
  }

  static ibv_qp_attr attributes_for(const Address &to, int gid_index = 0) {
    ibv_qp_attr all{};
    all.port_num = all.ah_attr.port_num = 1;
    all.qp_access_flags = all_rights;
    all.path_mtu = IBV_MTU_1024;
    all.dest_qp_num = to.qpn;
    all.ah_attr.dlid = to.lid;
    all.ah_attr.is_global = !to.lid;
    all.ah_attr.grh = {to.gid, 0, uint8_t(gid_index), 64, 0};
    all.max_dest_rd_atomic = all.max_rd_atomic = 4;
    all.timeout = 10; // 4 ms
    return all;
  }

  int enter(ibv_qp_state state, ibv_qp_attr all, int mask = 0) const {
    all.qp_state = state;
    return ibv_modify_qp(pair, &all, IBV_QP_STATE | mask);
  }

  void connect(const Address &to, const ibv_qp_attr &all) {
    peer = to;
    must(enter(IBV_QPS_INIT, all, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
    must(enter(IBV_QPS_RTR, all,
               IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                   IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
    must(enter(IBV_QPS_RTS, all,
               IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                   IBV_QP_MAX_QP_RD_ATOMIC));
  }
  void connect(const Address &to) { connect(to, attributes_for(to)); }

  struct Work {
    ibv_wr_opcode opcode;
    uint64_t local, remote; // offsets into the two memories
    uint32_t bytes;
    unsigned flags = IBV_SEND_SIGNALED;
    uint64_t compare_add = 0, swap = 0;
  };

  void post(const Work &work) const { post(work, region->lkey); }
  void post(const Work &work, uint32_t local_key) const {
    ibv_sge local{reinterpret_cast<uint64_t>(memory.data()) + work.local, work.bytes, local_key};
    ibv_send_wr request{}, *refused;
    request.sg_list = &local;
    request.num_sge = 1;
    request.opcode = work.opcode;
    request.send_flags = work.flags;
    if (work.opcode == IBV_WR_RDMA_READ || work.opcode == IBV_WR_RDMA_WRITE)
      request.wr.rdma = {peer.memory + work.remote, peer.key};
    else
      request.wr.atomic = {peer.memory + work.remote, work.compare_add, work.swap, peer.key};
    must(ibv_post_send(pair, &request, &refused));
  }

  ibv_wc_status wait() const {
    ibv_wc completion;
    int count;
    while ((count = ibv_poll_cq(cq, 1, &completion)) == 0)
      sched_yield();
    return count == 1 ? completion.status : IBV_WC_GENERAL_ERR;
  }

  ibv_wc_status run(const Work &work) const {
    post(work);
    return wait();
  }

  uint64_t &word(size_t offset) { return *reinterpret_cast<uint64_t *>(&memory[offset]); }

  // The send queue, for those who bypass libmlx5.
  mlx5dv_qp raw_queue() const {
    mlx5dv_qp queue{};
    mlx5dv_obj objects{};
    objects.qp = {pair, &queue};
    must(mlx5dv_init_obj(&objects, MLX5DV_OBJ_QP));
    return queue;
  }
};

inline void ring_doorbell(const mlx5dv_qp &queue, uint32_t wqebbs_posted, uint64_t word) {
  __atomic_store_n(&queue.dbrec[MLX5_SND_DBR], htobe32(wqebbs_posted), __ATOMIC_RELEASE);
  __atomic_store_n(static_cast<uint64_t *>(queue.bf.reg), word, __ATOMIC_RELEASE);
}
