// On a gentle slope, so that neighbouring rays read neighbouring colours, as they do in a real volume.
const int phase = int((index % WIDTH + index / WIDTH % HEIGHT + index / WIDTH / HEIGHT) % 256);
value = fmaf(0.125F, value, 0.875F / 128 * float(phase < 128 ? phase : 255 - phase));
