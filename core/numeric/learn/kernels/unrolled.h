#pragma once

// Vectors of some processors have no fixed size, so running sums are named one by one and cannot be an array.
#define NICO_SIX(step) step(0) step(1) step(2) step(3) step(4) step(5)
#define NICO_EIGHT(step) NICO_SIX(step) step(6) step(7)
