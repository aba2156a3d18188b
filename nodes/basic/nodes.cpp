#include "nodes/basic/file_nodes.h"
#include "nodes/basic/grid_nodes.h"
#include "nodes/basic/number_nodes.h"
#include "nodes/basic/picking_nodes.h"
#include "nodes/basic/pixel_nodes.h"

namespace kerf::basic {

KERF_PLUGIN("basic", KERF_VERSION, Add, Subtract, Multiply, Divide, Min, Max, Round, Compare, Equal,
            Reduce, Stack, Combine, Where, And, Or, Xor, Not, UnaryFromCosts, PickChannel,
            PickLabel, PickRows, PickColumn, PickItem, PickField, SetSpacing, AsType, ReadNpy,
            ReadNpz, ReadJson, ReadCsv, WriteNpy, WriteNpz, WriteJson, WriteCsv)

}  // namespace kerf::basic
