#include "../harm/jail.h"

#include <jni.h>

JNIEXPORT jboolean JNICALL Java_Main_enterJail(JNIEnv *java, jclass class, jstring folder)
{
    (void)class;
    const char *path = (*java)->GetStringUTFChars(java, folder, NULL);
    bool has_entered = path && enter_jail(path);
    (*java)->ReleaseStringUTFChars(java, folder, path);
    return has_entered;
}

JNIEXPORT jboolean JNICALL Java_Main_leaveJail(JNIEnv *java, jclass class)
{
    (void)java, (void)class;
    return leave_jail();
}
