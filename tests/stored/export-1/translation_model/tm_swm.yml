model: fastAlign
variationalBayes: true
alpha: 0.01
emitTrainingAlignments: false
fastAlignP0: 0.08