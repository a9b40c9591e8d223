/* What a fast path found. It may leave any pair to the general routine. */
#ifndef HM_BASE_FAST_ANSWER_H
#define HM_BASE_FAST_ANSWER_H

typedef enum {
    FAST_NO,
    FAST_YES,
    FAST_DECLINED
} fast_answer;

#endif
