const auto channel = [&](int c) {
#if HALF
  return half_bits(source[(CHANNEL_ROW)*width + x]);
#else
  return source[(CHANNEL_ROW)*width + x];
#endif
};
#if FOUR
return {channel(0), channel(1), channel(2), channel(3)};
#else
return {channel(0), channel(1)};
#endif
