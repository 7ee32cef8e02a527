# Nothing of the game, of Diorama or of its dependencies is kept but the way in.
-keep public class dev.diorama.example.Main {
    public static void main(java.lang.String[]);
}

# libGDX and its desktop backend are found by name, from native code and by reflection.
-keep class com.badlogic.gdx.physics.box2d.World { *; }
-keepclasseswithmembernames,includedescriptorclasses class com.badlogic.** {
    native <methods>;
}
-keep class org.lwjgl.** { *; }

# Optional parts that name classes which the jar or the library lacks.
-dontwarn org.lwjgl.**, com.badlogic.**, com.fasterxml.jackson.databind.**, org.joml.**
# Only compilers read these annotations, so the jar lacks them.
-dontwarn com.google.errorprone.annotations.**
-dontnote
-dontoptimize
