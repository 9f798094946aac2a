#if CUBE
// Along a direction from the cube's middle.
#elif INDEXED
#elif NORMALIZED
// Texel i lies at (i + 0.5) / size.
#else
// Texel i lies at i + 0.5.
#endif
