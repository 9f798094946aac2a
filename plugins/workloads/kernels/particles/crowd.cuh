#include "constants"

#if SHUFFLED
// Where a particle lies in memory: a bijection on so many bits, repeated until it lands among the slots. Its cycle
// leads back to `number` at the latest.
__device__ inline int slot_of(int number, unsigned seed) {
  unsigned slot = number;
  do {
    for (int round = 0; round < 3; ++round) {
      slot = (slot * 0x9e3779b1U + hash(seed)) & ((1U << slot_bits) - 1);
      slot ^= slot >> (slot_bits + 1) / 2;
    }
  } while (slot >= particles);
  return int(slot);
}
#else
__device__ inline int slot_of(int number, unsigned /*seed*/) { return number; }
#endif

// Particles lie at random in cubic cells of side 1. A list walks through the 27 cells around, in order, as one built
// from cells does.
__global__ void make(float4* positions, int* list, float* strengths, unsigned seed) {
  const int number = int(blockIdx.x * blockDim.x + threadIdx.x);
  if (number < entries) strengths[number] = 1 / (1 + float(number) / 64);
  if (number >= particles) return;
  const int slot = slot_of(number, seed), cell = number / per_cell;
  const int x = cell % cells, y = cell / cells % cells, z = cell / cells / cells;
  const auto random = [&](int c) { return noise(4LL * number + c, seed); };
  positions[slot] = {float(x) + random(0), float(y) + random(1), float(z) + random(2), random(3)};
  const auto beside = [](int own, int step) { return own + step < 0 || own + step >= cells ? own : own + step; };
  for (int k = 0; k < neighbours; ++k) {
    const unsigned choice = hash(hash(hash(seed) - number) + k);
    const int around = (k * 27 + int(__umulhi(choice, 27))) / neighbours;
    const int other =
        (beside(z, around / 9 - 1) * cells + beside(y, around / 3 % 3 - 1)) * cells + beside(x, around % 3 - 1);
    const int found = other * per_cell + int(choice % per_cell);
    list[size_t(k) * particles + slot] = slot_of(found < particles ? found : number, seed);
  }
}
