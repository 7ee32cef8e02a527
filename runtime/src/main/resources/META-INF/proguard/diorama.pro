# Diorama uses no reflection, so nothing of it needs keeping.

# Only compilers read these annotations, so a game lacks them.
-dontwarn com.google.errorprone.annotations.**

# Optional parts of Jackson and JOML, which Diorama never reaches, name classes that Android lacks.
-dontwarn java.beans.ConstructorProperties, java.beans.Transient, org.w3c.dom.bootstrap.DOMImplementationRegistry
-dontwarn kotlin.**
