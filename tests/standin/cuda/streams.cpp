// Streams, events and graphs. All work goes down one line, so a stream is just a name.

#include "tests/standin/core/work.h"

#include <cuda.h>

#undef cuEventElapsedTime

using namespace standin;

struct CUevent_st {
    double time = 0;
};
struct CUgraph_st {
    Graph work;
};
struct CUgraphExec_st {
    Graph work;
};

extern "C" {

CUresult cuStreamCreate(CUstream *stream, unsigned /*flags*/) {
    *stream = reinterpret_cast<CUstream>(0x10);
    return currentCard() ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuStreamDestroy(CUstream /*stream*/) {
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream /*stream*/) {
    return static_cast<CUresult>(waitUntil(cardTime()));
}

CUresult cuCtxSynchronize() {
    return cuStreamSynchronize(nullptr);
}

CUresult cuEventCreate(CUevent *event, unsigned /*flags*/) {
    *event = new CUevent_st;
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
    delete event;
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream /*stream*/) {
    event->time = cardTime();
    return CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
    return static_cast<CUresult>(waitUntil(event->time));
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    *milliseconds = static_cast<float>((end->time - start->time) * 1e3);
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream /*stream*/, CUstreamCaptureMode /*mode*/) {
    beginCapture();
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream /*stream*/, CUgraph *graph) {
    *graph = new CUgraph_st{endCapture()};
    return CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long /*flags*/) {
    *executable = new CUgraphExec_st{graph->work};
    return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream /*stream*/) {
    return static_cast<CUresult>(submit(executable->work));
}

CUresult cuGraphDestroy(CUgraph graph) {
    delete graph;
    return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
    delete executable;
    return CUDA_SUCCESS;
}

} // extern "C"
