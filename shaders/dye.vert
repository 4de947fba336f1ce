#include "sheet.vert"
