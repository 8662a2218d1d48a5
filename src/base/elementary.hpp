#pragma once

// C libraries disagree in the last bit of sin, cos, atan2 and log, and a pile of boxes magnifies
// that into a different pile. These use only + − × ÷, which round alike on every machine. The
// physics calls them, so that homework marks alike everywhere; drawing may use <cmath>.
namespace sweeplab::elementary {

struct SineCosine {
  double sine = 0;
  double cosine = 1;
};

/// Nearly always the nearest doubles, for angles of up to 10¹² radians.
SineCosine sine_cosine(double radians);
inline double sin(double radians) { return sine_cosine(radians).sine; }
double atan2(double y, double x);
double log(double x);
/// For |x| < 700.
double exp(double x);

}  // namespace sweeplab::elementary
