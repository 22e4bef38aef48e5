#include <flametest/workload.h>

#include <jni.h>

static FT_FRAME void native_middle(JNIEnv *java, jclass class, jlong rounds)
{
    jmethodID callback = (*java)->GetStaticMethodID(java, class, "spinInCallback", "(J)V");
    (*java)->CallStaticVoidMethod(java, class, callback, rounds);
}

JNIEXPORT void JNICALL Java_Main_goNative(JNIEnv *java, jclass class, jlong rounds)
{
    native_middle(java, class, rounds);
}
