#pragma once

// What the simulation uses in place of <cmath>'s transcendental functions, whose last bits differ between systems.
// Each is good to about 1e-12. Square roots, floors and the four operations are exact everywhere already.
namespace whorl::portable {

double sin(double radians);
double cos(double radians);
double exp(double x);
/// For x > 0.
double log(double x);
/// For base >= 0.
double pow(double base, double exponent);
double atan2(double y, double x);

inline float sin(float radians) { return static_cast<float>(sin(double{radians})); }
inline float cos(float radians) { return static_cast<float>(cos(double{radians})); }
inline float exp(float x) { return static_cast<float>(exp(double{x})); }
inline float log(float x) { return static_cast<float>(log(double{x})); }
inline float pow(float base, float exponent) { return static_cast<float>(pow(double{base}, double{exponent})); }
inline float atan2(float y, float x) { return static_cast<float>(atan2(double{y}, double{x})); }

}  // namespace whorl::portable
