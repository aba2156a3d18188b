kerf: 1
nodes:
  ground: {use: draw.canvas, width: 400, height: 300, color: 50 90 160}
  disc: {use: draw.ellipse, image: $ground, box: 60 80 140 120, color: 210 120 50}
  photo: {use: draw.noise, image: $disc, sigma: 15}
  twin: {use: draw.ellipse, image: $photo, box: 270 100 90 90, color: 210 120 50}
  strokes: {use: draw.strokes, like: $photo, object: "110,140;150,140", background: "20,20;380,20"}
  whole: {use: features.resample_labels, labels: $result.mask, like: $photo}
cases:
  cuts out a disc and leaves its unmarked twin:
    inputs: {image: $twin, strokes: $strokes}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.98}, probability: {min: 0, max: 1}}
  takes a click on the object alone:
    nodes: {click: {use: draw.strokes, like: $photo, object: "130,140"}}
    inputs: {image: $photo, strokes: $click}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.98}}
  takes an object that holds most of the border:
    nodes:
      disc: {use: draw.rectangle, image: $ground, box: 0 0 280 300, color: 210 120 50}
      click: {use: draw.strokes, like: $photo, object: "130,140"}
    inputs: {image: $photo, strokes: $click}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.98}}
  takes what a loop on the background surrounds:
    nodes:
      loop: {use: draw.strokes, like: $photo, background: "250,80;380,80;380,210;250,210;250,80"}
    inputs: {image: $twin, strokes: $loop}
    expect: {$whole: {equals: $twin.mask, min_iou: 0.97}}
  finds the object beside a stroke on the background:
    nodes: {dash: {use: draw.strokes, like: $photo, background: "300,40;340,200"}}
    inputs: {image: $photo, strokes: $dash}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.98}}
  takes a trimap with a narrow band:
    nodes:
      shifted: {use: draw.ellipse, image: $ground, box: 63 82 140 120}
      trimap: {use: matting.trimap, mask: $shifted.mask, inward: 6, outward: 6}
    inputs: {image: $photo, trimap: $trimap}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.985}}
  takes a trimap with a wide band:
    nodes: {trimap: {use: matting.trimap, mask: $disc.mask, inward: 55, outward: 180}}
    inputs: {image: $photo, trimap: $trimap}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.98}}
  finds the dull part of an object too, in a trimap without white:
    nodes:
      shirt: {use: draw.rectangle, image: $ground, box: 130 50 140 110, color: 250 240 60}
      legs: {use: draw.rectangle, image: $shirt, box: 175 160 50 110, color: 45 75 110}
      photo: {use: draw.noise, image: $legs, sigma: 8}
      person: {use: basic.or, a: $shirt.mask, b: $legs.mask}
      trimap: {use: matting.trimap, mask: $person, inward: 200, outward: 20}
    inputs: {image: $photo, trimap: $trimap}
    expect: {$whole: {equals: $person, min_iou: 0.95}}
  follows a trimap without unknown pixels:
    nodes:
      block: {use: draw.rectangle, image: $ground, box: 150 50 100 80}
      trimap: {use: matting.trimap, mask: $block.mask, inward: 0, outward: 0}
    inputs: {image: $photo, trimap: $trimap}
    expect: {$whole: $block.mask}
  finds nothing where all is background:
    nodes: {red: {use: draw.strokes, like: $photo, background: "200,150", width: 1000}}
    inputs: {image: $photo, strokes: $red}
    expect: {mask: {max: 0}}
  keeps marks that contradict the colours:
    nodes:
      crossed: {use: draw.strokes, like: $photo, object: "130,140;260,140",
                background: "130,20;130,110"}
      fixed: {use: select.marks, like: $photo, strokes: $crossed}
      cells: {use: select.shrink, seeds: $fixed, like: $result.mask}
      inside: {use: basic.label, labels: $cells, label: 2}
      outside: {use: basic.label, labels: $cells, label: 1}
      held: {use: basic.and, a: $inside, b: $result.mask}
      stray: {use: basic.and, a: $outside, b: $result.mask}
    inputs: {image: $photo, strokes: $crossed}
    expect: {$held: $inside, $stray: {max: 0}}
  works on a faint grey picture:
    nodes:
      ground: {use: draw.canvas, width: 400, height: 300, color: 110}
      disc: {use: draw.ellipse, image: $ground, box: 60 80 140 120, color: 122}
      photo: {use: draw.noise, image: $disc, sigma: 2}
    inputs: {image: $photo, strokes: $strokes}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.97}}
  works on a volume:
    nodes:
      ground: {use: draw.canvas, width: 40, height: 36, depth: 30, color: 60}
      disc: {use: draw.ellipse, image: $ground, box: 10 8 6 20 20 18, color: 180}
      twin: $photo
      strokes: {use: draw.strokes, like: $photo, object: "16,18,15;24,18,15",
                background: "2,2,15;37,2,15"}
    inputs: {image: $photo, strokes: $strokes}
    expect: {$whole: {equals: $disc.mask, min_iou: 0.9}}
  works on one pixel:
    nodes:
      dot: {use: draw.canvas, width: 1, height: 1}
      click: {use: draw.strokes, like: $dot, object: "0,0"}
    inputs: {image: $dot, strokes: $click}
    expect: {mask: {min: 1}}
  needs a mark:
    nodes: {blank: {use: draw.strokes, like: $photo}}
    inputs: {image: $photo, strokes: $blank}
    fails: has no marks
