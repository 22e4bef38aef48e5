#include <jvmti.h>

JNIEXPORT jint JNICALL Java_Main_redefine(JNIEnv *java, jclass class, jclass type, jbyteArray bytes)
{
    (void)class;
    static jvmtiEnv *tools;
    JavaVM *machine;
    if (!tools && ((*java)->GetJavaVM(java, &machine) != JNI_OK ||
                   (*machine)->GetEnv(machine, (void **)&tools, JVMTI_VERSION_1_0) != JNI_OK))
        return JVMTI_ERROR_NOT_AVAILABLE;
    jvmtiError error =
        (*tools)->AddCapabilities(tools, &(jvmtiCapabilities){.can_redefine_classes = 1});
    if (error != JVMTI_ERROR_NONE)
        return error;
    jbyte *elements = (*java)->GetByteArrayElements(java, bytes, NULL);
    jvmtiClassDefinition definition = {type, (*java)->GetArrayLength(java, bytes),
                                       (unsigned char *)elements};
    error = (*tools)->RedefineClasses(tools, 1, &definition);
    (*java)->ReleaseByteArrayElements(java, bytes, elements, JNI_ABORT);
    return error;
}
