#include <hitmask/hitmask.h>

#define VERSION_TEXT(major, minor, patch) #major "." #minor "." #patch
#define EXPANDED_VERSION_TEXT(major, minor, patch) VERSION_TEXT(major, minor, patch)

const char *hm_version(void) {
    return EXPANDED_VERSION_TEXT(HM_VERSION_MAJOR, HM_VERSION_MINOR, HM_VERSION_PATCH);
}
