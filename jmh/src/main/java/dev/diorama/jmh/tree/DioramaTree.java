package dev.diorama.jmh.tree;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.jmh.game.MotionLoops;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import org.joml.Matrix4f;

/** Diorama, through the calls that a game makes. */
final class DioramaTree implements Tree {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, BenchTraits.ALL));
    private final SceneGraph graph = SceneGraph.of(world);
    private final long[] handles;

    DioramaTree(int capacity, int threads) {
        handles = new long[capacity];
        graph.setPropagationThreads(threads);
    }

    @Override
    public void spawn(int id, int parent, Transform pose) {
        handles[id] = world.spawnChild(parent == NO_PARENT ? World.NONE : handles[parent], pose);
    }

    @Override
    public void destroy(int id) {
        world.destroy(handles[id]);
    }

    @Override
    public void reparent(int id, int parent) {
        graph.setParentKeepingLocal(handles[id], handles[parent]);
    }

    @Override
    public void shift(int id, float step) {
        TransformRef pose = TransformRef.of(world, handles[id]);
        pose.x(pose.x() + step);
    }

    @Override
    public void nudge(int id, float step) {
        TransformRef pose = TransformRef.of(world, handles[id]);
        pose.x(pose.x() + step).rx(pose.rx() + step).ry(pose.ry() + step).rz(pose.rz() + step);
    }

    @Override
    public void nudgeAll(int nodes, float step) {
        MotionLoops.nudge(world, step);
    }

    @Override
    public void propagate() {
        graph.propagate();
    }

    @Override
    public float[] worldMatrix(int id) {
        return graph.worldMatrix(handles[id], new Matrix4f()).get(new float[16]);
    }
}
