#include "widgets/intents.h"

// Here, not in a unit of its own, which would parse all the headers again.
#include "moc_intents.cpp"
