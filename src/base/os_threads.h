/* The little that the workers need of each platform's threads. */
#ifndef HM_BASE_OS_THREADS_H
#define HM_BASE_OS_THREADS_H

#include <stdbool.h>

#if defined(__wasm__) && !defined(HM_NO_THREADS)
#define HM_NO_THREADS
#endif

#if defined(HM_NO_THREADS)
#elif defined(_WIN32)
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
/* These empty macros would erase the variables of any file that is joined to this one. */
#undef near
#undef far

typedef HANDLE hm_thread;
typedef SRWLOCK hm_mutex;
typedef CONDITION_VARIABLE hm_signal;

#define HM_THREAD_MAIN DWORD WINAPI
#define hm_thread_start(thread, main, argument)                                                    \
    ((*(thread) = CreateThread(NULL, 0, main, argument, 0, NULL)) != NULL)
#define hm_thread_join(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define hm_mutex_init(mutex) InitializeSRWLock(mutex)
#define hm_mutex_destroy(mutex) ((void)(mutex))
#define hm_mutex_lock(mutex) AcquireSRWLockExclusive(mutex)
#define hm_mutex_unlock(mutex) ReleaseSRWLockExclusive(mutex)
#define hm_signal_init(signal) InitializeConditionVariable(signal)
#define hm_signal_destroy(signal) ((void)(signal))
#define hm_signal_wait(signal, mutex) SleepConditionVariableSRW(signal, mutex, INFINITE, 0)
#define hm_signal_all(signal) WakeAllConditionVariable(signal)
#else
#include <pthread.h>

typedef pthread_t hm_thread;
typedef pthread_mutex_t hm_mutex;
typedef pthread_cond_t hm_signal;

#define HM_THREAD_MAIN void *
#define hm_thread_start(thread, main, argument) (pthread_create(thread, NULL, main, argument) == 0)
#define hm_thread_join(thread) pthread_join(thread, NULL)
#define hm_mutex_init(mutex) pthread_mutex_init(mutex, NULL)
#define hm_mutex_destroy(mutex) pthread_mutex_destroy(mutex)
#define hm_mutex_lock(mutex) pthread_mutex_lock(mutex)
#define hm_mutex_unlock(mutex) pthread_mutex_unlock(mutex)
#define hm_signal_init(signal) pthread_cond_init(signal, NULL)
#define hm_signal_destroy(signal) pthread_cond_destroy(signal)
#define hm_signal_wait(signal, mutex) pthread_cond_wait(signal, mutex)
#define hm_signal_all(signal) pthread_cond_broadcast(signal)
#endif

#endif
